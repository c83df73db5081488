mod editor;
mod show;
