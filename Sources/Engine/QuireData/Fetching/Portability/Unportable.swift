/// A part of a predicate or a sort that Apple's SwiftData is reported to crash on or get wrong.
enum Unportable: Hashable {
  case unstoredProperty(of: _ModelType, valueType: String)
  case ephemeral(AttributeProperty)
  case externalStorage(AttributeProperty)
  case computedMember(of: AttributeProperty)
  case forcedUnwrap
  case emptinessComparedWithFalse(RelationshipProperty)
  case countInsideFilter(RelationshipProperty)
  case optionalList(RelationshipProperty)
  case characterCount(AttributeProperty)
  case emptyOptionalText(AttributeProperty)
  case storedCollection(AttributeProperty)
  case enumComparison(AttributeProperty)

  /// What is wrong with any use of an attribute, if anything.
  init?(reading attribute: AttributeProperty) {
    let options: Schema.Attribute? = attribute.declaration.options as? Schema.Attribute
    if attribute.isEphemeral {
      self = .ephemeral(attribute)
    } else if options?.options.contains(.externalStorage) == true {
      self = .externalStorage(attribute)
    } else {
      return nil
    }
  }

  init(unstored keyPath: AnyKeyPath, of owner: _ModelType) {
    self = .unstoredProperty(of: owner, valueType: "\(type(of: keyPath).valueType)")
  }

  /// The cause, which ends a sentence, and then what works.
  var explanation: String {
    switch self {
    case .unstoredProperty(let type, let valueType):
      """
      it reads a property of \(type.name), giving \(valueType), that is computed, transient or \
      named through a protocol. Name stored properties of \(type.name) itself, or do this part in \
      Swift after the fetch.
      """
    case .ephemeral(let attribute):
      "\(attribute) is ephemeral. Remove .ephemeral, or do this part in Swift after the fetch."
    case .externalStorage(let attribute):
      """
      \(attribute) is in external storage. Keep what the query needs, such as a flag or a size, in \
      an attribute of its own.
      """
    case .computedMember(let attribute):
      """
      it reads a computed member of \(attribute), such as rawValue. Store that value in an \
      attribute of its own, and use that.
      """
    case .forcedUnwrap:
      "it force-unwraps an optional. Write 'if let', or '?.' with '??'."
    case .emptinessComparedWithFalse(let list):
      "it compares isEmpty of \(list) with false. Write '!$0.\(list.name).isEmpty'."
    case .countInsideFilter(let list):
      """
      it counts \(list) inside a filter of another relationship. Fetch \(list.owner.name) with \
      '$0.\(list.name).count' in a predicate of its own, or store the count in an attribute.
      """
    case .optionalList(let list):
      """
      it tests the optional array \(list) for nil or emptiness. Declare it as \
      '[\(list.destination.name)] = []' and write '$0.\(list.name).isEmpty', or fetch from the \
      other side.
      """
    case .characterCount(let attribute):
      """
      it counts the characters of \(attribute), which is wrong for saved models. Compare with "" \
      to test for emptiness, or store the length in an attribute.
      """
    case .emptyOptionalText(let attribute):
      """
      it uses isEmpty on the optional \(attribute), which misses saved models. Write \
      '$0.\(attribute.name) == ""'.
      """
    case .storedCollection(let attribute):
      """
      it searches the collection that is stored in \(attribute). Make the elements models, and \
      write 'contains { … }' on the relationship.
      """
    case .enumComparison(let attribute):
      """
      it compares an enum in \(attribute). Store the raw value in an attribute, and compare that \
      with a captured raw value.
      """
    }
  }
}
