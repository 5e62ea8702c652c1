// Each server imports this first, since libraries read NODE_ENV as they load.

import process from "node:process";

process.env.NODE_ENV = "production";
