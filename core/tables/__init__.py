"""Tables whose cells are formatted only when someone looks at them."""
