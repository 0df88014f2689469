import SwiftData
import SwiftUI

@Model
final class Trip {
  var name: String = ""
  var end: Date?

  init() {}
}

typealias Trips = [Trip]

struct Forms: View {
  @Query private var all: Trips
  @Query() var empty: [Trip] = []
  @Query(animation: .default) var animated: [Trip]
  @Query(transaction: Transaction()) var transacted: [Trip]
  @Query(filter: #Predicate<Trip> { $0.name != "" }) var filtered: [Trip]
  @Query(filter: #Predicate<Trip> { $0.name != "" }, sort: \.name) var inferred: [Trip]
  @Query(filter: #Predicate<Trip> { $0.name != "" }, animation: .default) var both: [Trip]
  @Query(sort: \Trip.end, order: .reverse, transaction: nil) var optional: [Trip]
  @Query(sort: \.end, animation: .default) var rootless: [Trip]
  @Query(sort: [.init(\Trip.name), SortDescriptor(\.end)], animation: .default) var many: [Trip]
  @Query(FetchDescriptor<Trip>(), animation: .default) var described: [Trip]

  var body: some View { Text("\(all.count) \(_all.fetchError == nil ? "" : "!")") }

  mutating func replace() {
    _all = Query()
    _all = Query(animation: .default)
    _all = Query(sort: [SortDescriptor(\.name)])
    _all = .init(filter: #Predicate { $0.name == "" }, sort: \.name, order: .reverse)
  }
}

@MainActor
func make() -> some Scene {
  WindowGroup { Forms() }.modelContainer(for: [Trip.self], isUndoEnabled: true) { _ in }
}

struct SampleData: PreviewModifier {
  func body(content: Content, context: Void) -> some View { content }
}

extension PreviewTrait where T == Preview.ViewTraits {
  static var sampleData: Self { .modifier(SampleData()) }
}

#Preview(traits: .sampleData) {
  @Previewable @Query(sort: \Trip.name) var found: [Trip]
  Text(found[0].name)
}
