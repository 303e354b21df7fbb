"""Training on another computer, through the system's ssh."""
