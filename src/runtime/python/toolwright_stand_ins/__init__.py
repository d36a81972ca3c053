"""What tools use of each framework. The modules are loaded as a tool imports the framework."""
