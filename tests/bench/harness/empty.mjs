process.exitCode = 0; // What Node takes to start and do nothing.
