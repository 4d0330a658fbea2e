import { POSTGRES_CLIENTS, testClientsOn } from "./suite.ts";

testClientsOn("postgres", POSTGRES_CLIENTS);
