import SwiftSyntax

/// What the macros need to know of a class that is marked `@Model`.
struct ModelClass {
  let declaration: ClassDeclSyntax
  /// Includes those in every branch of every `#if`.
  let members: [DeclSyntax]
  let properties: [StoredProperty]

  init?(_ group: some DeclGroupSyntax) {
    guard let declaration = group.as(ClassDeclSyntax.self) else { return nil }
    self.declaration = declaration
    members = Self.flatten(declaration.memberBlock.members)
    properties = members.compactMap { $0.as(VariableDeclSyntax.self).flatMap(StoredProperty.init) }
  }

  var name: TokenSyntax { declaration.name.trimmed }

  var isOnMainActor: Bool { declaration.attributes.attribute(named: "MainActor") != nil }

  var declaresEquality: Bool {
    members.compactMap { $0.as(FunctionDeclSyntax.self) }.contains { function in
      function.name.text == "=="
        && function.signature.parameterClause.parameters.allSatisfy {
          [name.text, "Self"].contains($0.type.words.last)
        }
    }
  }

  var isFinal: Bool { declaration.modifiers.contains(.final) }

  /// Those that an initialiser must set.
  var constants: [StoredProperty] {
    properties.filter { $0.isConstant && $0.binding.initializer == nil }
  }

  /// Whether an initialiser may assign variables before `self` is whole.
  var needsInitAccessors: Bool {
    !constants.isEmpty
      || designatedInitializers.contains {
        $0.body?.words.contains(["super", ".", "init"]) == true
      }
  }

  var designatedInitializers: [InitializerDeclSyntax] {
    members.compactMap { $0.as(InitializerDeclSyntax.self) }.filter {
      !$0.modifiers.contains(.convenience)
    }
  }

  /// The number by which a property's accessors name it.
  func slot(of property: StoredProperty) -> Int {
    properties.firstIndex { $0.name == property.name } ?? 0
  }

  /// Whether an initialiser may assign a relationship before a `let` or `super.init`, when
  /// there is no `self` to give to the inverse.
  func assignsLinksEarly(in initializer: InitializerDeclSyntax) -> Bool {
    let words: [String] = initializer.body?.words ?? []
    guard let last = words.lastIndex(where: Set(constants.map(\.name) + ["super"]).contains) else {
      return false
    }
    return properties.contains {
      !$0.isConstant && !$0.isPlainValue && words[..<last].contains($0.name)
    }
  }

  private static func flatten(_ members: MemberBlockItemListSyntax) -> [DeclSyntax] {
    members.flatMap { member -> [DeclSyntax] in
      guard let branches = member.decl.as(IfConfigDeclSyntax.self) else { return [member.decl] }
      return branches.clauses.compactMap { $0.elements?.as(MemberBlockItemListSyntax.self) }
        .flatMap(flatten)
    }
  }
}

/// A stored instance property that is not `@Transient`.
struct StoredProperty {
  /// Types that can be neither models nor enums, for which the expansion may be shorter.
  private static let plainTypes: Set<String> = [
    "String", "Int", "Double", "Bool", "Date", "UUID", "Data", "URL",
  ]

  let declaration: VariableDeclSyntax
  let binding: PatternBindingSyntax
  /// As written, with any backticks.
  let identifier: TokenSyntax

  init?(_ declaration: VariableDeclSyntax) {
    guard declaration.isStoredInstanceProperty,
      declaration.attributes.attribute(named: "Transient") == nil,
      !declaration.modifiers.contains(.lazy), declaration.bindings.count == 1,
      let binding = declaration.bindings.first,
      let identifier = binding.pattern.as(IdentifierPatternSyntax.self)?.identifier
    else { return nil }
    self.declaration = declaration
    self.binding = binding
    self.identifier = identifier.trimmed
  }

  var name: String { identifier.text.filter { $0 != "`" } }

  var isConstant: Bool { declaration.bindingSpecifier.tokenKind == .keyword(.let) }

  /// The written type, in a form that is valid in an expression.
  var type: TypeSyntax? {
    guard let type = binding.typeAnnotation?.type.trimmed else { return nil }
    return type.as(ImplicitlyUnwrappedOptionalTypeSyntax.self).map { "\($0.wrappedType)?" } ?? type
  }

  var isPlainValue: Bool {
    type.map { Self.plainTypes.contains($0.description.filter { $0 != "?" }) } ?? false
  }

  /// The initial value, written or implied, with its type if that is written.
  var defaultValue: ExprSyntax? {
    let isOptional: Bool =
      type?.is(OptionalTypeSyntax.self) == true
      || type?.as(IdentifierTypeSyntax.self)?.name.text == "Optional"
    guard
      let value: ExprSyntax = binding.initializer?.value.trimmed
        ?? (isOptional && !isConstant ? "nil" : nil)
    else { return nil }
    return type.map { "(\(value)) as \($0)" } ?? value
  }

  var isTransformable: Bool {
    declaration.attributes.attribute(named: "Attribute")?.words.contains("transformable") == true
  }

  /// The arguments of its `@Attribute` or `@Relationship`, as a call that describes the property.
  var options: ExprSyntax {
    for kind in ["Relationship", "Attribute"] {
      guard let marker = declaration.attributes.attribute(named: kind) else { continue }
      return "QuireData.Schema.\(raw: kind)(\(marker.arguments?.trimmed))"
    }
    return "nil"
  }
}

extension VariableDeclSyntax {
  var isStoredInstanceProperty: Bool {
    ![.static, .class, .override].contains(where: modifiers.contains)
      && bindings.allSatisfy { $0.accessorBlock == nil || !$0.observers.isEmpty }
  }
}

extension PatternBindingSyntax {
  /// Its `willSet` and `didSet`.
  var observers: [AccessorDeclSyntax] {
    guard case .accessors(let accessors) = accessorBlock?.accessors else { return [] }
    return accessors.filter {
      [.keyword(.willSet), .keyword(.didSet)].contains($0.accessorSpecifier.tokenKind)
    }
  }
}

extension SyntaxProtocol {
  /// Its tokens' text, without backticks.
  var words: [String] { tokens(viewMode: .sourceAccurate).map { $0.text.filter { $0 != "`" } } }
}
