"""Pictures: state in, SVG or HTML text out."""
