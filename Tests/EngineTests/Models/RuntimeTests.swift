import QuireData
import TestSupport
import Testing

private class Box {
  var flag = true
  let text = "text"
  final let pair: Pair? = Pair()
  final var next: Box? {
    get { nil }
    set {}
  }
}

private struct Pair {
  var small: UInt8 = 1
  var large: Int64 = 2
}

/// What the engine assumes of the Swift runtime's private parts.
@Suite struct RuntimeTests {
  private nonisolated(unsafe) static let paths = ObservationGroup.keyPaths(slotsPerModel: 1)

  @Test func reflectionGivesTheOffsetsOfFields() {
    let box = Box()
    let address =
      Unmanaged.passUnretained(box).toOpaque() + FieldLayout(of: Box.self).offset(of: "text")
    #expect(withExtendedLifetime(box) { address.load(as: String.self) } == "text")
    #expect(
      FieldLayout(of: Pair.self).offset(of: "large") == MemoryLayout<Pair>.offset(of: \.large))
  }

  @Test func aKeyPathIsARowOfSteps() {
    let (next, pair) = (KeyPathStep.steps(of: \Box.next), KeyPathStep.steps(of: \Box.pair))
    #expect(pair == [.classField(offset: FieldLayout(of: Box.self).offset(of: "pair"))])
    #expect(next.count == 1 && next != KeyPathStep.steps(of: \Box.flag))
    #expect(KeyPathStep.steps(of: \Box.next?.pair?.large) == next + pair + [.structField])
  }

  @Test func metadataTellsAnEnum() {
    #expect(TypeKind.isEnum(Mood.self))
    #expect([Mood?.self, Pair.self, Box.self].map(TypeKind.isEnum) == [false, false, false])
  }

  @Test func metadataCountsAnEnumsCases() {
    #expect(
      [Mood.self, Urgency.self, Shape.self, Pair.self].map(TypeKind.plainCaseCount) == [
        3, 4, nil, nil,
      ])
  }

  @Test func anUnownedTableForgetsWhatIsReleased() {
    var table = UnownedTable()
    let kept = Box()
    table.insert(kept, for: -1)
    for key in 1...5000 { table.insert(Box(), for: Int64(key)) }
    let (found, released, count) = (
      table.object(for: -1), table.object(for: 5000), table.objects.count
    )
    #expect(found === kept && released == nil && count == 1)
  }

  @Test func aRetainCountShowsWhatIsHeldElsewhere() {
    let held = Box()
    let objects: [AnyObject] = (0..<3).map { $0 == 1 ? held : Box() }
    #expect(withExtendedLifetime(held) { objects.retainedElsewhere(among: 0..<3) } == [1])
  }

  @Test func anArrayOfObjectsIsARowOfAddresses() {
    let boxes = (0..<4).map { _ in Box() }
    let objects: [AnyObject] = [boxes[0], Box(), boxes[2], boxes[3]]
    #expect(boxes.withUnsafeBytes(objects.commonEnds) == (1, 2))
    #expect(boxes.offsets(of: objects) == [0, 2, 3])
    var copied = [Box](takingRetained: [.passRetained(boxes[1])])
    objects[2...].append(to: &copied)
    #expect(copied.elementsEqual(boxes[1...], by: ===))
  }

  @Test func aRegistrarTellsSubscriptKeyPathsApart() {
    let (group, paths) = (ObservationGroup(), Self.paths)
    let changes = observe { group.access(paths[0]) }
    group.withMutation(of: paths[1]) {}
    #expect(changes.values.isEmpty)
    group.withMutation(of: paths[0]) {}
    #expect(changes.values == [true])
  }
}
