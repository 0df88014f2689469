/// A type, encoded by its mangled name. It decodes as `Any` in a program that lacks the type.
package struct TypeName: Codable {
  package let type: Any.Type

  package init(_ type: Any.Type) { self.type = type }

  package init(from decoder: any Decoder) throws {
    type = _typeByName(try String(from: decoder)) ?? Any.self
  }

  package func encode(to encoder: any Encoder) throws {
    try (_mangledTypeName(type) ?? "").encode(to: encoder)
  }
}
