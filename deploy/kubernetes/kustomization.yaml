apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: hookwell
resources:
  - migrate
  - base
  # Remove this where KEDA is not installed.
  - keda
images:
  # Your image: Hookwell with your config and handlers.
  - name: hookwell-app
    newName: registry.example.com/hookwell-app
    newTag: "1"
