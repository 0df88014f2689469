import SwiftData
import SwiftUI
import UniformTypeIdentifiers

/// Stands for a model while it is dragged, within a program or to another that has the same store.
public struct ModelReference<Model: PersistentModel>: Codable, Hashable, Transferable {
  /// The model's identifier.
  public let id: PersistentIdentifier
  /// The identifier of a model that has not been saved means something else to another process.
  private let process: Int32?

  /// Refers to a model.
  public init(_ model: Model) {
    id = model.persistentModelID
    process = id.storeIdentifier == nil ? ProcessInfo.processInfo.processIdentifier : nil
  }

  public static var transferRepresentation: some TransferRepresentation {
    DataRepresentation<Self>(contentType: contentType) {
      try JSONEncoder().encode($0)
    } importing: {
      let reference: Self = try JSONDecoder().decode(Self.self, from: $0)
      guard [nil, ProcessInfo.processInfo.processIdentifier].contains(reference.process) else {
        throw UnsavedElsewhere()
      }
      return reference
    }
  }

  private static var contentType: UTType {
    #if canImport(Darwin)
      // Any type of our own would have to be declared in the app's Info.plist.
      .json
    #else
      UTType(exportedAs: "quire.model.\(Model.self)")
    #endif
  }
}

private struct UnsavedElsewhere: LocalizedError {
  var errorDescription: String? {
    "The other program has not saved this item. Save it there, and drag it again."
  }
}

// Neither has drag and drop.
#if !os(tvOS) && !os(watchOS)
  extension View {
    /// Lets a person drag a model, as a ``ModelReference``.
    public func draggable<Model: PersistentModel>(model: Model) -> some View {
      draggable(ModelReference(model))
    }
  }

  extension DynamicViewContent {
    /// Moves the models that are dropped among these rows into an ordered list, at that place.
    ///
    /// ```swift
    /// ForEach(cards) { card in Text(card.title).draggable(model: card) }
    ///   .dropDestination(into: $cards.assigning(\.lane, to: lane))
    /// ```
    public func dropDestination<List: ReorderableCompanion>(into list: List)
      -> some DynamicViewContent
    where List.Failure == Never {
      dropDestination(for: ModelReference<List.Element>.self) { references, offset in
        list.insert(ids: references.map(\.id), at: offset)
      }
    }
  }
#endif
