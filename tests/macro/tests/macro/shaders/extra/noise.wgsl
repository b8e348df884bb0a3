const SEED = 7u;
