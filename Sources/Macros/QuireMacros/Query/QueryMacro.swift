import SwiftSyntax
import SwiftSyntaxBuilder
import SwiftSyntaxMacros

/// Stores a `Query` in `_name`, and makes `name` read it.
enum QueryMacro: AccessorMacro, PeerMacro {
  static func expansion(
    of node: AttributeSyntax, providingAccessorsOf declaration: some DeclSyntaxProtocol,
    in context: some MacroExpansionContext
  ) throws -> [AccessorDeclSyntax] {
    // The peer expansion reports what is wrong, and a preview is never run.
    guard !isPreviewable(declaration),
      let property = try? validated(declaration, for: node, in: context)
    else {
      return ["get { Swift.fatalError() }"]
    }
    return ["get { _\(raw: property.bareName).wrappedValue }"]
  }

  static func expansion(
    of node: AttributeSyntax, providingPeersOf declaration: some DeclSyntaxProtocol,
    in context: some MacroExpansionContext
  ) throws -> [DeclSyntax] {
    if isPreviewable(declaration) { return [] }
    let property: AttachedProperty = try validated(declaration, for: node, in: context)
    let type: TypeSyntax = property.type.trimmed
    let element: TypeSyntax =
      (type.arrayElement ?? type.sectionElement)?.trimmed ?? "\(type).Element"
    // Sections need a key, which the view's initialiser must then give.
    let isLeftUnset: Bool = type.sectionElement != nil && node.argumentList.isEmpty
    let value: String = isLeftUnset ? "" : " = .init(\(node.argumentList.trimmed))"
    // A private property would make the view's memberwise initialiser private too.
    return [
      """
      private(set) var _\(raw: property.bareName): QuireQuery.Query<\(element), \(type)>\(raw: value)
      """
    ]
  }

  private static func isPreviewable(_ declaration: some DeclSyntaxProtocol) -> Bool {
    declaration.as(VariableDeclSyntax.self)?.attributes.attribute(named: "Previewable") != nil
  }

  private static func validated(
    _ declaration: some DeclSyntaxProtocol, for node: AttributeSyntax,
    in context: some MacroExpansionContext
  ) throws -> AttachedProperty {
    let property: AttachedProperty = try AttachedProperty(declaration, for: node, in: context)
    if property.type.isCollection && property.type.arrayElement == nil
      || property.type.optionalWrapped != nil
    {
      throw property.notAnArray("'@Query' gives an array of models")
    }
    if node.argument("sectionBy") != nil, let element = property.type.arrayElement {
      let sections: String = "SectionedResults<\(element.trimmed), String>"
      throw property.type.refusal(
        "a '@Query' with 'sectionBy:' gives sections, not an array",
        fixIt: property.type.replacement("Use '\(sections)'", with: sections))
    }
    return property
  }
}
