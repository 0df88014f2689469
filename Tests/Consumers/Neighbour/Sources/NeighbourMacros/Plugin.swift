import SwiftSyntax

@main
struct Plugin {
  static func main() { print(impostor) }
}
