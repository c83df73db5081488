mod editing;
mod fixture;
mod fonts;
mod shapes;
mod text;
