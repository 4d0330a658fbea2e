import { POSTGRES_CLIENTS, testClientsOn } from "./suite.ts";

testClientsOn("own", POSTGRES_CLIENTS);
