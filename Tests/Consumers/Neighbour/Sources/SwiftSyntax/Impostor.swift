public let impostor = "This is not the SwiftSyntax that Quire's macros need."
