/// The looks that renderers know. Each of Apple's standard styles stands for one of them.
package enum Look {
  package enum Button { case automatic, plain, borderless, bordered, borderedProminent, link }
  package enum Label { case automatic, iconOnly, titleOnly, titleAndIcon }
  package enum Toggle { case `switch`, checkbox, button }
  package enum Picker { case automatic, menu, segmented, inline }
  package enum Field { case automatic, plain, framed }
  package enum DatePicker { case compact, graphical }
  package enum Progress { case automatic, circular }
  package enum List { case automatic, plain, sidebar, grouped }
  package enum Form { case grouped, columns }
}

/// The body of an app's own style, with the style's dynamic properties ready for use.
struct StyleBody: PrimitiveView {
  private let make: (Node) -> any View

  init<Style>(_ style: Style, make: @escaping (Style) -> some View) {
    self.make = { make($0.prepared(style)) }
  }

  var body: Never { noBody }

  func resolve(in node: Node) -> Composer { node.show(make(node)) }
}
