// The Swift module of this name has the declarations.
