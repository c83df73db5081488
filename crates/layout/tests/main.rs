mod chart;
mod editing;
mod equations;
mod fixture;
mod fonts;
mod impress;
mod shapes;
mod text;
