"""The title, and the menu behind which everything beyond the table stays."""
