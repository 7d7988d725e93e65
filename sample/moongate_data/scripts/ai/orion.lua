orion = {}
