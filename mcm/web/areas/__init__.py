"""The pages, with a module for each part of the browser."""
