mod odp;
