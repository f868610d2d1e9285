// What Node takes to start and do nothing.
