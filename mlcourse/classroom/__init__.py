"""What the `mlcourse` command does with folders of notebooks."""
