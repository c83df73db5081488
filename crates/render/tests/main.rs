mod drawing;
mod repaint;
