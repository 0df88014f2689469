import QuireStore

/// The engine's bookkeeping for one model. It lies inside the model, which saves an allocation.
public struct _ModelState {
  enum Status: UInt8 {
    /// In no context.
    case unmanaged
    /// In a context, without a row yet.
    case inserted
    case stored
    /// Its row has been deleted.
    case gone
    /// It was merged into another model by an upsert, and now stands for that one.
    case alias
  }

  enum Extra {
    case none
    case originals([Original])
    case survivor(AnyObject)
  }

  /// What an edited attribute was.
  struct Original {
    let attribute: AttributeProperty
    /// When the edit began. Nil if it had not been loaded.
    let value: StoreValue?
    /// What another context has saved since, if any.
    var newer: StoreValue?
  }

  var graph: ObjectGraph?
  /// The row's key; or a negative, temporary one; or zero if nobody has asked for one.
  var key: Int64 = 0
  var observers: ObservationGroup?
  var extra: Extra = .none
  /// Orders models that have no row yet.
  var ordinal: UInt32 = 0
  var observerSeat: UInt8 = 0
  var status: Status = .unmanaged
  var isDeleted: Bool = false
  /// Whether its extent's `pending` holds it.
  var isPending: Bool = false

  public init() {}
}
