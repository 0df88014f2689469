import SwiftData

@available(macOS 14, iOS 17, *)
@dynamicMemberLookup
@Model public class Parcel: NSObject, ObservableObject {
  #Unique<Parcel>([\.code], [\.route, \.weight])
  #Index<Parcel>(.binary([\.weight]))

  /// A comment stays where it is.
  @Attribute(.unique, .preserveValueOnDeletion) public private(set) var code: String = ""
  @Relationship public var route: Route?
  @available(iOS 17, *) var weight: Double = 0  // in grams
  var opened: Date = .now
  @Transient @ObservationIgnored var idle = 0
  @Transient var scratch: Int? { didSet { print("runs") } }

  public override init() {}

  public subscript(dynamicMember name: String) -> Int { 0 }
}

@Model public final class Route {
  @Relationship(.unique, deleteRule: .cascade, inverse: \Parcel.route) var parcels: [Parcel]?
  weak var detour: Route?
  var stops: [String] = .init()

  public init?(stops: [String]) throws {
    guard !stops.isEmpty else { return nil }
    self.stops = stops
  }
}

enum Versions {}

extension Versions {
  @Model fileprivate final class Thread {
    var text: String

    init(text: String) { self.text = text }
  }
}

@ModelActor public actor Worker {
  private var label: String = ""

  init(container: ModelContainer, label: String) {
    let context = ModelContext(container)
    modelExecutor = DefaultSerialModelExecutor(modelContext: context)
    modelContainer = container
  }

  func count<Model: PersistentModel>(_ id: PersistentIdentifier, of type: Model.Type) throws -> Int
  {
    try modelContext.fetchCount(
      FetchDescriptor<Model>(predicate: #Predicate { $0.persistentModelID == id }))
  }
}

// A constant gives the variables init accessors, and an early link has its inverse set at the end.
@Model final class Stamp {
  let code: String
  var copies = 1
  var route: Route?
  @Attribute(.externalStorage) var picture: Data?
  @Attribute(.transformable(by: "Ink")) var ink: NSLock?
  @Attribute(.ephemeral) var isSelected = false
  #if os(Linux)
    var distribution: String!
  #endif

  init(code: String, route: Route?) {
    self.route = route
    self.code = code
    guard !code.isEmpty else { return }
    copies += 1
  }
}

@Model final class Label: Hashable, Sendable {
  var text = ""

  init() {}

  static func == (lhs: Label, rhs: Label) -> Bool { lhs.text == rhs.text }
}

@MainActor @Model final class Counter {
  var value = 0

  init() {}
}

@ModelActor actor Sorter {
  func stamps(copies: Int) throws -> Int {
    let doubled = #Expression<Stamp, Int> { $0.copies * 2 }
    let isRouted = #Predicate<Stamp> { $0.route?.stops.contains("Quay") == true }
    let both = #Predicate<Stamp> { isRouted.evaluate($0) && doubled.evaluate($0) > copies }
    return try modelContext.fetchCount(FetchDescriptor(predicate: both))
  }
}
