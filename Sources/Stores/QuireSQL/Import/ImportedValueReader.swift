import Foundation
import QuireStore

/// Turns one attribute's imported blobs and structs into the JSON of its Swift type. An import knows no
/// types, so this waits for the first build that declares the attribute.
struct ImportedValueReader {
  struct Failure: Error {
    let reason: String
  }

  private let property: StoreSchema.Property
  /// The members that the type has been seen to keep.
  private var keptMembers: Set<[String]> = []

  init(_ property: StoreSchema.Property) {
    self.property = property
  }

  mutating func read(_ value: StoreValue) throws(Failure) -> StoreValue {
    guard let json = Self.json(in: value) else {
      throw Failure(reason: "it is neither JSON nor a property list of plain values")
    }
    let result: StoreValue
    do {
      result = try property.normalize(.text(json))
    } catch {
      throw Failure(reason: "its type does not decode it (\(error))")
    }
    // A struct's columns are named for its stored properties. A type with other coding keys could
    // decode them without complaint, and lose the values.
    guard value.text != nil, case let given = Self.members(of: json),
      !given.isSubset(of: keptMembers)
    else { return result }
    keptMembers.formUnion(Self.members(of: result.text ?? ""))
    if let lost = given.subtracting(keptMembers).first {
      throw Failure(reason: "its type does not encode the member \(lost.joined(separator: "."))")
    }
    return result
  }

  private static func json(in value: StoreValue) -> String? {
    guard case .blob(let data) = value else { return value.text }
    guard data.starts(with: "bplist".utf8) else { return String(validating: data, as: UTF8.self) }
    return try? ArchivedObject(propertyList: data).json()
  }

  /// The path of each member that has a value, down to any array.
  private static func members(of json: String) -> Set<[String]> {
    (try? JSONDecoder().decode(Members.self, from: Data(json.utf8)).paths) ?? []
  }

  private struct Members: Decodable {
    var paths: Set<[String]> = []

    init(from decoder: any Decoder) {
      for case (let name, let member?) in (try? [String: Members?](from: decoder)) ?? [:] {
        paths.formUnion([[name]] + member.paths.map { [name] + $0 })
      }
    }
  }
}
