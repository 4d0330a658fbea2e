# Create these secrets first. Each process gets only its own, so workers never see the signing secrets.
#
#   kubectl create namespace hookwell
#   kubectl -n hookwell create secret generic hookwell-servers --from-file=database-url --from-file=redis-url
#   kubectl -n hookwell create secret generic hookwell-ingest --from-file=toden
#   kubectl -n hookwell create secret generic hookwell-admin --from-literal=token="$(openssl rand -hex 32)"
#   kubectl -n hookwell create secret generic hookwell-worker --from-file=toden-api-key   # only if handlers have secrets
#
# They appear as files, so the config reads one with secretFile("/run/secrets/hookwell/toden").
# To open the console, run: kubectl -n hookwell port-forward service/hookwell-admin 3001
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: hookwell
resources:
  - migrate
  - base
  # Put your Prometheus's address in keda/scaled-object.yaml. Without KEDA, remove this and use `kubectl scale`.
  - keda
images:
  # Your image: Hookwell with your config and handlers.
  - name: hookwell-app
    newName: registry.example.com/hookwell-app
    newTag: "1"
