import QuireTesting
import SwiftUI
import Testing

@MainActor struct PropertyTests {
  private enum Size: String { case small, large }

  private final class Tally: ObservableObject {
    @Published var count = 0
  }

  private let store = MemoryDefaults()
  private let log = Log()

  @Test func storedSettingReachesEveryViewThatReadsIt() throws {
    struct Writer: View {
      @AppStorage("count") private var count = 1

      var body: some View { Stepper("Count", value: $count) }
    }
    struct Reader: View {
      @SceneStorage("count") private var count = 1

      var body: some View { Text("\(count)") }
    }
    let round = Box(0)
    let view = Inline {
      Writer()
      Reader()
      Text("\(round.value)")
    }
    let screen = TestScreen(view.defaultAppStorage(store))
    try screen.increment("Count")
    #expect(screen.texts == ["Count", "2", "0"])
    round.value = 1
    #expect(screen.texts == ["Count", "2", "1"])
    #expect(store.values["count"] as? Int == 2)
  }

  @Test func settingsAreStoredAsPlainValues() {
    let url = URL(filePath: "/a")
    @AppStorage("size", store: store) var size = Size.small
    @AppStorage("size", store: store) var optionalSize: Size?
    @AppStorage("url", store: store) var link: URL?
    #expect(optionalSize == nil && link == nil)
    size = .large
    link = url
    #expect(store.values as? [String: String] == ["size": "large", "url": "file:///a"])
    #expect(optionalSize == .large && link == url)
    optionalSize = .small
    #expect(size == .small)
    optionalSize = nil
    link = nil
    #expect(store.values.isEmpty)
  }

  @Test func settingOfTheWrongKindGivesTheDefault() {
    store.values = ["size": "huge", "count": 3]
    @AppStorage("size", store: store) var size = Size.small
    @AppStorage("size", store: store) var flag = true
    @AppStorage("count", store: store) var amount = 0.5
    #expect(size == .small && flag)
    #expect(amount == 3)
  }

  @Test func bindingsUnwrapAndWrapOptionals() throws {
    let name = Box<String?>("A")
    let unwrapped: Binding<String> = try #require(Binding(name.binding))
    unwrapped.wrappedValue = "B"
    #expect(name.value == "B")
    name.value = nil
    #expect(unwrapped.wrappedValue == "A")
    #expect(Binding<String>(name.binding) == nil)
    let count = Box(1)
    let wrapped = Binding<Int?>(count.binding)
    wrapped.wrappedValue = 2
    wrapped.wrappedValue = nil
    #expect(count.value == 2)
  }

  @Test func bindingsWriteThroughTheirSetterButNotToAConstant() {
    let count = Box(1)
    let custom = Binding(
      get: { count.value }, set: { (value: Int, _: Transaction) in count.value = value * 2 })
    Binding(projectedValue: custom.animation()).wrappedValue = 4
    #expect(custom.wrappedValue == 8)
    let constant = Binding.constant(1)
    constant.wrappedValue = 2
    #expect(constant.wrappedValue == 1)
  }

  @Test func bindingToAnElementOutlivesIt() {
    let numbers = Box([1, 2, 3])
    let last: Binding<Int> = Array(numbers.binding.reversed())[0]
    numbers.value = [1]
    last.wrappedValue = 9
    #expect(last.wrappedValue == 3)
    #expect(numbers.value == [1])
  }

  @Test func observedAndEnvironmentObjectsGiveBindings() throws {
    struct Inner: View {
      @EnvironmentObject private var tally: Tally

      var body: some View { Stepper("Inner", value: $tally.count) }
    }
    struct Outer: View {
      @ObservedObject var tally: Tally

      var body: some View {
        Text("\(tally.count)")
        Stepper("Outer", value: $tally.count)
        Inner().environmentObject(tally)
      }
    }
    let screen = TestScreen(Outer(tally: Tally()))
    try screen.increment("Outer")
    try screen.increment("Inner")
    #expect(screen.texts.first == "2")
  }

  @Test func equatableViewIsEvaluatedOnlyWhenItIsUnequal() {
    struct Tens: View, Equatable {
      let number: Int

      nonisolated static func == (first: Self, second: Self) -> Bool {
        first.number / 10 == second.number / 10
      }

      var body: some View { Text("\(number)") }
    }
    let number = Box(1)
    let screen = TestScreen(Inline { Tens(number: number.value).equatable() })
    number.value = 2
    #expect(screen.texts == ["1"])
    number.value = 12
    #expect(screen.texts == ["12"])
  }

  @Test func namespaceLastsAsLongAsItsView() {
    struct Owner: View {
      let round: Int
      let seen: Box<[Namespace.ID]>
      @Namespace private var space

      var body: some View {
        Text("\(round)").onChange(of: round, initial: true) { seen.value.append(space) }
      }
    }
    let (round, seen) = (Box(0), Box([Namespace.ID]()))
    let screen = TestScreen(
      Inline { ForEach(0..<2) { _ in Owner(round: round.value, seen: seen) } })
    round.value = 1
    #expect(screen.texts == ["1", "1"])
    #expect(seen.value.count == 4)
    #expect(Set(seen.value).count == 2)
  }

  @Test func builderAndModifierMakeViewsOfTheirParts() {
    struct Signed: ViewModifier {
      func body(content: Content) -> some View {
        content
        Text("B")
      }
    }
    let pair: TupleView<(Text, Text)> = ViewBuilder.buildBlock(Text("1"), Text("2"))
    check(ModifiedContent(content: pair, modifier: Signed()), shows: ["1", "2", "B"])
  }

  @Test func timelineStartsFromThePresent() {
    let start = Date.now
    for schedule in [TimelineSchedule.everyMinute, .animation] {
      let view = TimelineView(schedule) { (context: TimelineViewDefaultContext) in
        Text(context.date < start ? "Past" : "Present")
      }
      check(view, shows: ["Present"])
    }
  }

  @Test func olderOnChangeGetsTheNewValue() {
    let value = Box("A")
    let screen = TestScreen(
      Inline { Text(value.value).onChange(of: value.value, perform: { log.entries.append($0) }) })
    value.value = "B"
    #expect(screen.texts == ["B"])
    #expect(log.entries == ["B"])
  }

  @Test func environmentHasADesktopsValuesUntilTheyAreChanged() {
    let regular = UserInterfaceSizeClass.regular
    check(Reading(\.horizontalSizeClass) { Text(verbatim: "\($0 == regular)") }, shows: ["true"])
    check(Reading(\.verticalSizeClass) { Text(verbatim: "\($0 == regular)") }, shows: ["true"])
    check(Reading(\.dynamicTypeSize.isAccessibilitySize), shows: ["false"])
    check(Reading(\.locale.identifier), shows: [Locale.current.identifier])
    check(Reading(\.timeZone.identifier).environment(\.timeZone, .gmt), shows: ["GMT"])
    check(
      Reading(\.calendar.identifier).environment(\.calendar, Calendar(identifier: .hebrew)),
      shows: ["hebrew"])
    check(
      Reading(\.lineSpacing).transformEnvironment(\.lineSpacing) { $0 *= 2 }.lineSpacing(3),
      shows: ["6.0"])
    check(Reading(\.isEnabled).disabled(false).disabled(true), shows: ["false"])
  }
}
