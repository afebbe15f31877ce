mod tables;
mod untraced;
