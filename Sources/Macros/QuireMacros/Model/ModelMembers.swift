import SwiftSyntax
import SwiftSyntaxBuilder

/// What `@Model` adds to a class: the engine's state, a description, and an initialiser for loading.
struct ModelMembers {
  let model: ModelClass
  let isSubclass: Bool

  var declarations: [DeclSyntax] {
    let state: DeclSyntax =
      "private nonisolated(unsafe) final var _$state: QuireData._ModelState = QuireData._ModelState()"
    return (isSubclass ? [] : [state]) + description + [loadingInitializer]
      + (model.declaresEquality && !isSubclass ? [equalityBridge] : [])
  }

  private var members: MemberBlockItemListSyntax { model.declaration.memberBlock.members }

  private var description: [DeclSyntax] {
    let label: String = model.isOnMainActor ? "onMainActor: " : ""
    let lines: [String?] = [
      "_model.identifier(\\\(model.name).persistentModelID)",
      "_model.identifier(\\\(model.name).id)",
      model.needsInitAccessors ? "_model.evaluatesDefaults()" : nil,
      isSubclass ? "_model.inherits(keyPaths: \(model.name)._keyPaths)" : nil,
      Self.statements(for: members, describe),
    ]
    let type: ExprSyntax = """
      QuireData._ModelType(\(literal: model.name.text.filter { $0 != "`" }), \(raw: label){
        (_model: inout QuireData._ModelDeclaration<\(model.name)>) in
        \(raw: lines.compactMap(\.self).joined(separator: "\n"))
      })
      """
    if model.isFinal, !isSubclass {
      return ["public nonisolated static let _modelType: QuireData._ModelType = \(type)"]
    }
    return [
      "private nonisolated static let _$modelType: QuireData._ModelType = \(type)",
      "nonisolated \(raw: overridable) var _modelType: QuireData._ModelType { _$modelType }",
      keyPaths,
    ]
  }

  private var overridable: String {
    (model.declaration.modifiers.contains(.open) ? "open" : "public")
      + (isSubclass ? " override class" : " class")
  }

  /// `\Subclass.name` is not `\Superclass.name`, and only the class that declares `name` knows of it.
  private var keyPaths: DeclSyntax {
    let own: String = Self.statements(for: members) { member in
      guard let variable = member.as(VariableDeclSyntax.self) else { return nil }
      if let property = StoredProperty(variable) {
        return "_paths.append(\\_Root.\(property.identifier))"
      }
      return variable.observedOverride.map {
        "super._modelType._override(\"\($0.text.filter { $0 != "`" })\", with: \\_Root.\($0.text), in: &_paths)"
      }
    }
    return """
      \(raw: overridable) var _keyPaths: [Swift.AnyKeyPath] {
        var _paths: [Swift.AnyKeyPath] = []
        func _add<_Root: \(model.name)>(_: _Root.Type) {
          _paths += \(raw: isSubclass ? "super._keyPaths" : "[]")
          \(raw: own)
        }
        _add(Self.self)
        return _paths
      }
      """
  }

  private var loadingInitializer: DeclSyntax {
    let constants: [String] = model.constants.map(\.name)
    let assignments: String = Self.statements(for: members) { member in
      guard let property = member.as(VariableDeclSyntax.self).flatMap(StoredProperty.init),
        constants.contains(property.name)
      else { return nil }
      return "self.\(property.identifier) = try constants.read(\(model.slot(of: property)))"
    }
    return """
      public nonisolated required init(_loading constants: QuireData._ConstantReader) throws {
        \(raw: assignments)
        \(raw: isSubclass ? "try super.init(_loading: constants.forSuperclass())" : "")
      }
      """
  }

  /// When a macro adds `Equatable`, the compiler finds the class's own `==` twice and takes neither.
  private var equalityBridge: DeclSyntax {
    """
    @_implements(Swift.Equatable, ==(_:_:))
    public nonisolated static func _equals(_ lhs: \(model.name), _ rhs: \(model.name)) -> Swift.Bool { lhs == rhs }
    """
  }

  private func describe(_ member: DeclSyntax) -> String? {
    if let macro = member.as(MacroExpansionDeclSyntax.self),
      ["Unique", "Index"].contains(macro.macroName.text)
    {
      return "_model.\(macro.macroName.text.lowercased())(\(macro.arguments.trimmed))"
    }
    guard let property = member.as(VariableDeclSyntax.self).flatMap(StoredProperty.init) else {
      return nil
    }
    let keyPath: String = "\\\(model.name).\(property.identifier)"
    let start: String = "\(model.slot(of: property)), \"\(property.name)\", \(keyPath)"
    let rawValue: String =
      property.isPlainValue ? "nil" : "QuireData._MemberProbe(\(keyPath)).rawValue"
    let initial: String = property.defaultValue.map { "{ \($0) }" } ?? "nil"
    return """
      _model.\(property.isConstant ? "constant" : "variable")(\(start), default: \(initial), \
      options: \(property.options), rawValue: \(rawValue))
      """
  }

  /// A statement for each member that has one, under the same `#if` as the member.
  private static func statements(
    for members: MemberBlockItemListSyntax, _ statement: (DeclSyntax) -> String?
  ) -> String {
    members.compactMap { member -> String? in
      guard let branches = member.decl.as(IfConfigDeclSyntax.self) else {
        return statement(member.decl)
      }
      let clauses: [String] = branches.clauses.map { clause in
        let body: String =
          clause.elements?.as(MemberBlockItemListSyntax.self).map { statements(for: $0, statement) }
          ?? ""
        return
          "\(clause.poundKeyword.text) \(clause.condition?.trimmedDescription ?? "")\n\(body)\n"
      }
      return clauses.joined() + "#endif"
    }
    .joined(separator: "\n")
  }
}

extension VariableDeclSyntax {
  /// The name of the inherited property to which this only adds `willSet` or `didSet`.
  fileprivate var observedOverride: TokenSyntax? {
    guard modifiers.contains(.override), !modifiers.contains(.class), !modifiers.contains(.static),
      let binding = bindings.first,
      case .accessors(let accessors) = binding.accessorBlock?.accessors,
      accessors.allSatisfy({ ["willSet", "didSet"].contains($0.accessorSpecifier.text) })
    else { return nil }
    return binding.pattern.as(IdentifierPatternSyntax.self)?.identifier
  }
}
