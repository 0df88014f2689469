import Foundation

/// An encoder that turns a whole value into one output.
public protocol TopLevelEncoder {
  associatedtype Output

  func encode<Value: Encodable>(_ value: Value) throws -> Output
}

/// A decoder that reads a whole value from one input.
public protocol TopLevelDecoder {
  associatedtype Input

  func decode<Value: Decodable>(_ type: Value.Type, from input: Input) throws -> Value
}

extension JSONEncoder: TopLevelEncoder {}
extension JSONDecoder: TopLevelDecoder {}
extension PropertyListEncoder: TopLevelEncoder {}
extension PropertyListDecoder: TopLevelDecoder {}
