import QuireTesting
import QuireViews
import SwiftUI
import Testing

@MainActor struct DrawingTests {
  private let a = Text("A")
  private let b = Text("B")

  @Test func layersGoBehindOrInFront() {
    check(a.background(alignment: .top) { b }, \.effects, [.background(.top)])
    check(a.background(b, alignment: .leading), \.effects, [.background(.leading)])
    check(VStack { a }.background(b), shows: ["B", "A"])
    check(a.overlay(alignment: .bottom) { b }, \.effects, [.overlay(.bottom)])
    check(a.overlay(b, alignment: .trailing), \.effects, [.overlay(.trailing)])
    check(VStack { a }.overlay(b), shows: ["A", "B"])
  }

  @Test func stylesFillALayerInAShape() {
    let view = a.overlay(Color.pureRed, in: .circle).background(Color.pureBlue, in: .capsule)
    check(view, \.fills, ["0000FF", "FF0000"])
    check(view, \.outlines, [Capsule().path(in: .sample), Circle().path(in: .sample)])
    check(a.background(Color.pureRed), \.outlines, [Path(CGRect.sample)])
    check(a.background(in: .rect), \.fills, [hex(Color(.systemBackground))])
  }

  @Test func borderIsAStrokedRectangleInFront() {
    let view = a.border(Color.pureRed, width: 3)
    check(view, \.effects, [.overlay(.center)])
    check(view, \.strokes, [StrokeStyle(lineWidth: 3)])
    check(view, \.fills, ["FF0000"])
    check(view, \.outlines, [Path(CGRect.sample)])
  }

  @Test func glassIsAMaterialBehindTheView() {
    check(a.glassEffect(), \.fills, [hex(Material.regular)])
    check(a.glassEffect(), \.outlines, [Capsule().path(in: .sample)])
    check(a.glassEffect(Glass.clear.interactive().tint(nil)), \.fills, [hex(Material.ultraThin)])
    check(a.glassEffect(.identity), \.fills, ["000000/0"])
    check(a.glassEffect(.regular.tint(.pureRed), in: .rect), \.fills, ["FF0000/80"])
  }

  @Test func clippingRoundsTheCorners() {
    check(a.clipShape(.rect(cornerRadius: 4)), \.effects, [.clip([4])])
    check(a.clipShape(.capsule), \.effects, [.clip([9999])])
    check(a.clipShape(.rect), \.effects, [.clip([0])])
    let uneven = UnevenRoundedRectangle(
      topLeadingRadius: 1, bottomLeadingRadius: 4, bottomTrailingRadius: 3, topTrailingRadius: 2)
    check(a.clipShape(uneven), \.effects, [.clip([1, 2, 3, 4])])
    check(a.cornerRadius(6), \.effects, [.clip([6])])
    check(a.clipped(), \.effects, [.clip([0])])
  }

  @Test func filtersCarryTheirAmounts() {
    check(a.opacity(0.5), \.effects, [.opacity(0.5)])
    check(a.blur(radius: 2), \.effects, [.blur(2)])
    check(a.saturation(2), \.effects, [.saturation(2)])
    check(a.grayscale(0.75), \.effects, [.saturation(0.25)])
    check(a.shadow(radius: 3), \.effects, [.shadow("000000/33", radius: 3, offset: .zero)])
    let offset = CGSize(width: 1, height: 2)
    check(
      a.shadow(color: .pureRed, radius: 3, x: 1, y: 2), \.effects,
      [.shadow("FF0000", radius: 3, offset: offset)])
  }

  @Test func transformsMoveScaleAndTurn() {
    let size = CGSize(width: 2, height: 3)
    check(a.offset(x: 2, y: 3), \.effects, [.transform(offset: size)])
    check(a.offset(size), \.effects, [.transform(offset: size)])
    check(a.scaleEffect(2), \.effects, [.transform(scale: CGSize(width: 2, height: 2))])
    check(a.scaleEffect(x: 2, y: 3), \.effects, [.transform(scale: size)])
    check(a.scaleEffect(size, anchor: .top), \.effects, [.transform(scale: size, anchor: .top)])
    check(a.rotationEffect(.degrees(30)), \.effects, [.transform(degrees: 30)])
    check(
      a.rotationEffect(Angle.radians(.pi), anchor: .zero), \.effects,
      [.transform(degrees: 180, anchor: .topLeading)])
  }

  @Test func hiddenViewKeepsItsPlaceButCannotBeSeenOrUsed() {
    let button = Button("A") {}.hidden()
    check(button, shows: [])
    check(button, \.texts, ["A"])
    check(button, \.environment.isEnabled, false)
    check(button, \.accessibility.isHidden, true)
  }
}
