export { signDelivery } from "@hookwell/local";
