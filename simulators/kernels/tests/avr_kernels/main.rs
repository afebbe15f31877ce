mod best;
mod generated;
