import SwiftDiagnostics
import SwiftSyntax
import SwiftSyntaxMacros

/// What kind of property `@Writable` is attached to.
enum WritableShape {
  case query(AttributeSyntax, element: TypeSyntax)
  case model(TypeSyntax)
  case optionalModel(TypeSyntax)
  /// SwiftUI owns `$name`, and bridges to a companion at run time.
  case bindable

  var isBindable: Bool { if case .bindable = self { true } else { false } }

  /// - Throws: A diagnostic, if the property can have no companion.
  init(of property: AttachedProperty, macro: AttributeSyntax) throws {
    try Self.rejectRivals(of: macro, on: property)
    let type: TypeSyntax = property.type
    let bindable: AttributeSyntax? = property.attribute("Bindable")

    if let query = property.attribute("Query") {
      if let bindable {
        throw bindable.refusal(
          "'@Bindable' cannot wrap a '@Query'; bind to a row's model in the row's own view",
          fixIt: bindable.removal)
      }
      guard let element = type.arrayElement ?? type.sectionElement else {
        throw property.notAnArray("'@Writable' needs a query's type to be '[Model]'")
      }
      self = .query(query, element: element.trimmed)
      return
    }

    guard !(type.optionalWrapped ?? type).isCollection else {
      let end: AbsolutePosition = macro.endPositionBeforeTrailingTrivia
      throw type.refusal(
        "a '@Writable' collection needs '@Query' to read it from the store; for a relationship, "
          + "make its owner '@Writable' and use '$owner.\(property.bareName)'",
        fixIt: type.arrayElement.map { _ in macro.edit("Add '@Query'", end..<end, to: " @Query") })
    }
    try Self.rejectReordering(in: macro)

    switch (type.optionalWrapped, bindable) {
    case (nil, nil): self = .model(type.trimmed)
    case (let model?, nil): self = .optionalModel(model.trimmed)
    case (nil, _?): self = .bindable
    case (_?, let bindable?):
      throw bindable.refusal(
        "'@Bindable' needs a model that is not optional; unwrap it in the parent view, or use "
          + "'@Writable' alone",
        fixIt: bindable.removal)
    }
  }

  /// Rejects attributes that belong inside a model, or that declare `$name` themselves.
  private static func rejectRivals(of macro: AttributeSyntax, on property: AttachedProperty) throws
  {
    let name: String = property.bareName
    if let field = property.attribute("Relationship", "Attribute", "Transient") {
      let remedy: String =
        field.simpleName == "Relationship"
        ? "use '$owner.\(name)'" : "edit it with 'write' or '@Bindable'"
      throw macro.refusal(
        "'@Writable' cannot be attached to a model's '@\(field.simpleName)' property; make the "
          + "owning model '@Writable' in a view, and \(remedy)",
        fixIt: macro.removal)
    }
    if let wrapper = property.attribute(
      "State", "Binding", "StateObject", "ObservedObject", "EnvironmentObject", "Published",
      "ModelState")
    {
      let isArray: Bool = property.type.arrayElement != nil
      let companion: String = isArray ? "WritableModelCollection" : "WritableModel"
      let child: String =
        "@Writable \(isArray ? "@Query " : "")var \(name): \(property.type.trimmed)"
      throw macro.refusal(
        "'@\(wrapper.simpleName)' already declares '$\(name)'; write '\(companion)(value: \(name), "
          + "context: modelContext)' where you need it, or declare '\(child)' in a child view",
        fixIt: macro.removal)
    }
  }

  private static func rejectReordering(in macro: AttributeSyntax) throws {
    guard let key = macro.argumentList.first(where: { $0.label?.text == "mutableBy" }) else {
      return
    }
    let rest: [String] = macro.argumentList
      .filter { !["mutableBy", "order", "keys"].contains($0.label?.text) }
      .map { $0.with(\.trailingComma, nil).trimmedDescription }
    let arguments: String = rest.isEmpty ? "" : "(\(rest.joined(separator: ", ")))"
    throw key.refusal(
      "'mutableBy:' reorders a '@Query', not a single model; for a relationship, use "
        + "'ordered(by:)' on its companion",
      fixIt: macro.replacement(
        "Remove 'mutableBy:'", with: "@\(macro.attributeName.trimmed)\(arguments)"))
  }
}
