import Foundation
import Quire
import SwiftData
import TestSupport
import Testing

@Model private final class Clip {
  var number: Int
  var sound: Data
  init(_ number: Int) {
    self.number = number
    sound = Data(repeating: UInt8(number), count: 1 << 18)
  }
}

@Suite struct DiskSpaceTests {
  /// A file of format 1 has no incremental vacuum.
  @Test(arguments: [true, false])
  func deletingShrinksTheFileAndKeepsTheRest(isIncremental: Bool) throws {
    let store = try TestStore()
    do {
      let context = try store.context(Clip.self)
      for number in 0..<40 { context.insert(Clip(number)) }
      try context.save()
    }
    if !isIncremental { _ = try store.shell("PRAGMA auto_vacuum = NONE; VACUUM") }
    let context = try store.context(Clip.self)
    try context.delete(model: Clip.self, where: #Predicate { $0.number % 10 != 9 })

    let size = try ["", "-wal"].map {
      try FileHandle(forReadingAtPath: store.url.path + $0)?.seekToEnd() ?? 0
    }
    #expect(size[0] + size[1] < 3 << 19)
    #expect(try context.all(Clip.self).map(\.sound) == [9, 19, 29, 39].map { Clip($0).sound })
    #expect(try store.shell("PRAGMA integrity_check; PRAGMA auto_vacuum") == "ok\n2\n")
  }
}
