"""The local web app: it keeps a project folder, calls the library and shows what comes back."""
