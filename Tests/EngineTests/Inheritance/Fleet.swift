import SwiftData

/// A hierarchy three deep, with siblings whose properties share names.
enum Fleet {
  static var schema: Schema { Schema([Harbour.self, CarFerry.self, Tug.self]) }

  @Model final class Harbour {
    var name: String
    @Relationship(deleteRule: .cascade, inverse: \Vessel.home) var vessels: [Vessel] = []
    @Relationship(inverse: \Ferry.terminal) var ferries: [Ferry] = []
    var flagship: Vessel?

    init(_ name: String) { self.name = name }
  }

  @Model class Vessel {
    @Attribute(.unique, .preserveValueOnDeletion) var name: String
    var length = 10
    var home: Harbour?

    init(_ name: String) { self.name = name }
  }

  @available(iOS 26, macOS 26, *)
  @Model class Ferry: Vessel {
    #Index<Ferry>([\.size, \.length])
    let built = UUID()
    @Attribute(.preserveValueOnDeletion) var size: Int
    @Attribute(.externalStorage) var plan: Data? = Data([1])
    var terminal: Harbour?
    @Relationship(deleteRule: .cascade) var tenders: [Vessel] = []

    init(_ name: String, size: Int = 1, terminal: Harbour? = nil) {
      self.size = size
      self.terminal = terminal
      super.init(name)
    }
  }

  @available(iOS 26, macOS 26, *)
  @Model final class CarFerry: Ferry {
    var lanes = 2

    init(_ name: String) { super.init(name) }
  }

  @available(iOS 26, macOS 26, *)
  @Model final class Tug: Vessel {
    #Unique<Tug>([\.length])
    var size: String
    var base: Harbour

    init(_ name: String, length: Int, base: Harbour) {
      (size, self.base) = ("small", base)
      super.init(name)
      self.length = length
    }
  }
}
