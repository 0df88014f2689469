import SwiftDiagnostics
import SwiftSyntax
import SwiftSyntaxBuilder
import SwiftSyntaxMacros

/// Declares `$name`, and the hidden property through which it reads a view's environment.
enum WritableMacro: PeerMacro {
  static func expansion(
    of node: AttributeSyntax, providingPeersOf declaration: some DeclSyntaxProtocol,
    in context: some MacroExpansionContext
  ) throws -> [DeclSyntax] {
    if declaration.isObservedStorage { return [] }
    let property: AttachedProperty = try AttachedProperty(declaration, for: node, in: context)
    let shape: WritableShape = try WritableShape(of: property, macro: node)
    let writer: CompanionWriter = try CompanionWriter(
      macro: node, property: property, environment: context.makeUniqueName("environment"))

    if let transaction = writer.unusedTransaction, !shape.isBindable {
      context.diagnose(
        Diagnostic(
          node: transaction,
          message: MacroExpansionWarningMessage(
            "'transaction:' is never called without 'autosave: true' or 'atomic: true'"),
          fixIt: node.enablingAutosave))
    }

    switch shape {
    case .query(let query, let element):
      return writer.peers(of: query, element: element, named: context.makeUniqueName("query"))
    case .model(let model):
      return writer.peers(model: model, isOptional: false)
    case .optionalModel(let model):
      return writer.peers(model: model, isOptional: true)
    case .bindable:
      if !node.argumentList.isEmpty {
        let message: String =
          "beside '@Bindable' these arguments have no effect; pass them to "
          + "'$\(property.bareName).writable(…)' or '$\(property.bareName).throwsWritable(…)'"
        context.diagnose(
          Diagnostic(
            node: node.argumentList, message: MacroExpansionWarningMessage(message),
            fixIt: node.replacement(
              "Remove the arguments", with: "@\(node.attributeName.trimmed)")))
      }
      return []
    }
  }
}

/// Writes the declarations for one use of `@Writable`.
private struct CompanionWriter {
  private let macro: AttributeSyntax
  private let property: AttachedProperty
  private let environment: TokenSyntax
  private let autosave: Bool
  private let isAtomic: Bool
  /// The part of a companion's name that gives its error policy.
  private let policy: String

  init(macro: AttributeSyntax, property: AttachedProperty, environment: TokenSyntax) throws {
    self.macro = macro
    self.property = property
    self.environment = environment
    autosave = try macro.flag("autosave")
    isAtomic = try macro.flag("atomic")
    policy = try macro.flag("throws") ? "Throws" : ""
  }

  var unusedTransaction: LabeledExprSyntax? {
    autosave || isAtomic ? nil : macro.argumentList.first { $0.label?.text == "transaction" }
  }

  func peers(model: TypeSyntax, isOptional: Bool) -> [DeclSyntax] {
    let type: String = "SwiftDataWritable.\(policy)WritableModel<\(model)>"
    let value: String = isOptional ? "model" : "self.\(property.name)"
    let companion: String = call(type, value: value, context: "context(of: \(value))")
    return isOptional
      ? peers(type: "\(type)?", body: "self.\(property.name).map { model in \(companion) }")
      : peers(type: type, body: companion)
  }

  func peers(of query: AttributeSyntax, element: TypeSyntax, named name: TokenSyntax)
    -> [DeclSyntax]
  {
    let ordering: [String] = ["mutableBy", "order", "keys"].compactMap { label in
      macro.argument(label).map { "\(label): \($0)" }
    }
    let type: String =
      "SwiftDataWritable.\(ordering.isEmpty ? "" : "KeyPath")\(policy)"
      + "WritableModelCollection<[\(element)]>"
    let value: String = "self.\(property.name)"
    let companion: String =
      property.type.arrayElement == nil
      ? call(type, value: "[\(element)]()", context: "context", adding: ordering)
        + "._joining(\(value))"
      : call(type, value: value, context: "context", adding: ordering)
    if ordering.isEmpty { return peers(type: type, body: companion) }

    let arguments: [String] = query.argumentList
      .filter { [nil, "filter", "sort", "order"].contains($0.label?.text) }
      .map { $0.with(\.trailingComma, nil).trimmedDescription }
    let grouping: String = query.argument("sectionBy").map { ".grouped(by: \($0))" } ?? ""
    // Static, so that the arguments see the names that they see in the attribute.
    let declared: DeclSyntax = """
      \(raw: isolation)private static var \(name): SwiftDataWritable._ListQuery<\(element)> {
        SwiftDataWritable._ListQuery<\(element)>(\(raw: arguments.joined(separator: ", ")))\(raw: grouping)
      }
      """
    let listing: String =
      "SwiftDataWritable._ListQuery<\(element)>(reflecting: self._\(property.bareName)) ?? Self.\(name)"
    return [declared]
      + peers(
        type: type, body: "\(companion)._listing(\(listing), history: self.\(environment).history)")
  }

  private func peers(type: String, body: String) -> [DeclSyntax] {
    let access: [String] = property.declaration.modifiers
      .filter { $0.detail == nil }
      .map { $0.name.text == "open" ? "public" : $0.name.text }
      .filter(["private", "fileprivate", "internal", "package", "public"].contains)
    // A constant drops a function's argument labels. So would a capture list, but the compiler cannot
    // find the parameters of a closure that an expansion has put there.
    let body: String =
      macro.argument("transaction").map { "let _run = \($0)\nreturn \(body)" } ?? body
    return [
      // A `var` would join the view's memberwise initialiser and make it private.
      "private let \(environment): SwiftDataWritable._WritableEnvironment = .init()",
      """
      \(raw: isolation)\(raw: access.map { $0 + " " }.joined())\
      var `$\(raw: property.bareName)`: \(raw: type) {
        \(raw: body)
      }
      """,
    ]
  }

  private var isolation: String { property.attribute("MainActor") == nil ? "" : "@MainActor " }

  private func call(_ type: String, value: String, context: String, adding extras: [String] = [])
    -> String
  {
    var arguments: [String] = [
      "value: \(value)", "context: self.\(environment).\(context)", "autosave: \(autosave)",
    ]
    if macro.argument("transaction") != nil {
      // Calling it here, where the types are known, picks among `callAsFunction` overloads.
      arguments.append("transaction: .init(body: { try _run($0, $1, $2) })")
    }
    arguments += extras + ["onError: self.\(environment).report"]
    return "\(type)(\(arguments.joined(separator: ", ")))\(isAtomic ? ".atomic" : "")"
  }
}

extension DeclSyntaxProtocol {
  /// Whether this is the `_name` that `@Observable` adds, with a copy of its property's attributes.
  fileprivate var isObservedStorage: Bool {
    guard let variable = self.as(VariableDeclSyntax.self) else { return false }
    return variable.attributes.attribute(named: "ObservationIgnored") != nil
      && variable.bindings.first?.pattern.trimmedDescription.first == "_"
  }
}

extension AttributeSyntax {
  func argument(_ label: String) -> ExprSyntax? {
    argumentList.first { $0.label?.text == label }?.expression.trimmed
  }

  fileprivate var enablingAutosave: FixIt {
    let rest: [String] = argumentList.filter { $0.label?.text != "autosave" }
      .map { $0.with(\.trailingComma, nil).trimmedDescription }
    return argumentList.replacement(
      "Add 'autosave: true'", with: (["autosave: true"] + rest).joined(separator: ", "))
  }

  fileprivate func flag(_ label: String) throws -> Bool {
    guard let value = argumentList.first(where: { $0.label?.text == label })?.expression else {
      return false
    }
    guard let literal = value.as(BooleanLiteralExprSyntax.self) else {
      throw value.refusal(
        "'\(label):' must be the literal 'true' or 'false'; to decide at run time, call a "
          + "companion's initialiser")
    }
    return literal.literal.tokenKind == .keyword(.true)
  }
}
