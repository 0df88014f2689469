import SwiftSyntax
import SwiftSyntaxMacros

/// Expands `#Preview` and `@Previewable` to nothing, since Linux has no canvas to show them in.
/// The compiler still checks a preview's body, as the macro's argument.
enum PreviewMacro: DeclarationMacro, PeerMacro {
  static func expansion(
    of node: some FreestandingMacroExpansionSyntax, in context: some MacroExpansionContext
  ) -> [DeclSyntax] {
    []
  }

  static func expansion(
    of node: AttributeSyntax, providingPeersOf declaration: some DeclSyntaxProtocol,
    in context: some MacroExpansionContext
  ) -> [DeclSyntax] {
    []
  }
}
