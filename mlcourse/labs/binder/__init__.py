"""The one binder: the only code in the labs that knows about widgets."""
