import QuireStore

/// Where a value lies in an attribute's JSON.
///
/// A struct may encode its properties in any way, so a member is looked for in real values: stored ones, and
/// copies of those that have been given another value for the property.
struct StructMember {
  private static let sampleCount: Int = 8

  private let attribute: AttributeProperty
  /// The keys that lead to it.
  private(set) var path: [String] = []
  private(set) var type: ValueType = .json
  /// What it reads as in an object that lacks it.
  private var fallback: StoreValue = .null

  init(whole attribute: AttributeProperty) {
    self.attribute = attribute
  }

  /// Its value in the object that it is a member of.
  func term(in object: Term) -> Term {
    let stored: Term = .member(object, key: path[path.count - 1], type)
    return fallback.isNull
      ? stored : .coalesce(stored, .choice(object.isNull, .literal(.null), .literal(fallback)))
  }

  /// Nil unless the key path names a stored property of this value, which is encoded as it is.
  func member<Root, Value>(_ keyPath: KeyPath<Root, Value>, in session: StoreSession)
    -> StructMember?
  {
    let question: StoreCoordinator.MemberQuestion = .init(
      attribute: attribute, path: path, keyPath: keyPath)
    if let known = session.stores.members[question] { return known as? StructMember }
    guard TypeKind.isStruct(Root.self), let offset = MemoryLayout<Root>.offset(of: keyPath),
      let name = FieldLayout(of: Root.self).fields.first(where: {
        $0.offset == offset && $0.type == Value.self
      })?.name,
      let trial = Trial(keyPath, offset: offset), let stored = try? samples(in: session)
    else { return nil }
    var member: StructMember = self
    (member.path, member.type, member.fallback) = (path + [name], trial.codec.type, .null)
    // Without any such value in the store, no row can be misjudged.
    if stored.isEmpty { return member }

    var found: StructMember?
    if let key = trial.key(among: stored, named: name) {
      member.path = path + [key]
      guard let lacking = try? samples(in: session, lacking: member) else { return nil }
      found = member.withFallback(
        for: lacking + [JSONMembers.hiding(key, in: stored[0])], by: trial)
    }
    session.stores.members[question] = found as Any
    return found
  }

  /// Nil unless all the objects, which lack this member, read as having one value for it.
  private func withFallback(for objects: [String], by trial: Trial<some Any, some Any>)
    -> StructMember?
  {
    let decoded: [StoreValue?] = objects.map(trial.value)
    // A value that `init(from:)` supplies may follow from the object's other members.
    guard decoded.allSatisfy({ $0?.isNull != false }) else { return nil }
    // What does not decode by itself is completed from the attribute's default. Twice, in case that varies.
    let values: [StoreValue] = (decoded + decoded).map { value in
      value ?? attribute.storedDefault?.text.map { JSONMembers.value(at: path, in: $0, as: type) }
        ?? .null
    }
    var member: StructMember = self
    let isConstant: Bool = values.allSatisfy { $0.isIdentical(to: values[0]) }
    member.fallback = isConstant ? values[0] : .null
    // A default that varies matters only once a row needs it. Null in an optional must stay nil.
    return (isConstant || objects.count == 1) && (member.fallback.isNull || !trial.codec.isOptional)
      ? member : nil
  }

  /// The JSON of the oldest few values that the store has here. Of those that lack a member it gives one for
  /// each set of keys, so that no older form of the struct is missed.
  private func samples(in session: StoreSession, lacking member: StructMember? = nil) throws
    -> [String]
  {
    let table: Table = try session.stores.requireTable(of: attribute.owner)
    let object: Term = path.reduce(.attribute(.root, table.index(of: attribute))) {
      .member($0, key: $1, .json)
    }
    let isLacking: Condition? = member.map {
      .isNull(.member(object, key: $0.path[path.count], $0.type))
    }
    var query: StoreQuery = StoreQuery(
      entity: table.entity, filter: !object.isNull && isLacking ?? .constant(true))
    (query.terms, query.limit) = ([object], member == nil ? Self.sampleCount : nil)
    var (samples, shapes): ([String], Set<Int>) = ([], [])
    try session.read(table) { reader in
      try reader.fetch(query, properties: []) {
        guard let json = try $0.value(at: 1, as: .json).text else { return }
        if member == nil || shapes.insert(JSONMembers.shape(of: json)).inserted {
          samples.append(json)
        }
      }
    }
    return samples
  }
}

/// Tries how a struct encodes one of its stored properties.
private struct Trial<Root, Value> {
  let codec: ValueCodec
  private let keyPath: KeyPath<Root, Value>
  private let offset: Int
  private let whole: Conversion<Root>
  private let part: Conversion<Value>

  /// Nil if JSON has another form for the property's values than a column would.
  init?(_ keyPath: KeyPath<Root, Value>, offset: Int) {
    guard let whole = Conversion<Root>.standard(), whole.type == .json,
      let part = Conversion<Value>.standard(), let codec = ValueCodec.codec(for: Value.self),
      part.type != .blob, ValueCodec.innermost(Value.self) != URL.self, !codec.isReference
    else { return nil }
    (self.keyPath, self.offset, self.whole, self.part, self.codec) = (
      keyPath, offset, whole, part, codec
    )
  }

  /// The stored form of the property. Nil if the JSON does not decode.
  func value(in json: String) -> StoreValue? {
    try? part.encode(whole.decode(.text(json))[keyPath: keyPath])
  }

  /// The one key that has the property's value in every sample that has it at all.
  func key(among stored: [String], named name: String) -> String? {
    let values: [Root] = stored.compactMap { try? whole.decode(.text($0)) }
    guard let first = values.first else { return nil }
    let variants: [Root] = otherValues.map { other in
      var variant: Root = first
      withUnsafeMutableBytes(of: &variant) {
        $0.baseAddress?.advanced(by: offset).assumingMemoryBound(to: Value.self).pointee = other
      }
      return variant
    }
    guard
      let encoded = try? (variants + values).map({
        (json: try whole.encode($0).text ?? "", value: try part.encode($0[keyPath: keyPath]))
      }), encoded.contains(where: { !$0.value.isNull })
    else { return nil }
    // Without variants another property may have the same values by chance.
    let keys: [String] = (variants.isEmpty ? [name] : JSONMembers.keys(of: encoded[0].json)).filter
    { key in
      func found(in json: String) -> StoreValue {
        JSONMembers.value(at: [key], in: json, as: part.type)
      }
      return encoded.allSatisfy { found(in: $0.json).isIdentical(to: $0.value) }
        && stored.allSatisfy { json in
          part.type == .json || found(in: json).isNull
            || value(in: json)?.isIdentical(to: found(in: json)) != false
        }
    }
    return keys.count == 1 ? keys[0] : nil
  }

  /// Ordinary values, which most ways of transforming one would change.
  private var otherValues: [Value] {
    let stored: [StoreValue] =
      switch part.type {
      case .boolean: [.boolean(true), .boolean(false)]
      case .integer: [.integer(1), .integer(-3), .integer(107)]
      case .unsigned: [.unsigned(1), .unsigned(107)]
      case .real, .date: [.real(0.1), .real(-2.625), .real(1 / 3)]
      case .decimal: [.decimal(1), .decimal(-2.625)]
      case .text: [.text(" Aé "), .text("b")]
      case .uuid: [.uuid(UUID()), .uuid(UUID())]
      case .json, .blob: []
      }
    guard let cases = ValueCodec.innermost(Value.self) as? any CaseIterable.Type else {
      return part.isScalar ? stored.compactMap { try? part.decode($0) } : []
    }
    func all<Case: CaseIterable>(_: Case.Type) -> [Value] {
      Case.allCases.prefix(8).compactMap { $0 as? Value }
    }
    return all(cases)
  }
}

extension KeyPath {
  /// Whether it is `rawValue` of an enum that lists its cases, as far as their values show.
  var isRawValue: Bool {
    func agrees<Case: CaseIterable>(_: Case.Type) -> Bool {
      TypeKind.plainCaseCount(of: Case.self) == Case.allCases.count
        && Case.allCases.allSatisfy { value in
          guard let root = value as? Root, let own = try? Conversion<Root>.standard()?.encode(root)
          else { return false }
          return (try? Conversion<Value>.standard()?.encode(root[keyPath: self]))?.isIdentical(
            to: own) == true
        }
    }
    guard let cases = Root.self as? any CaseIterable.Type else { return false }
    return agrees(cases)
  }
}
