#if GTK
  import QuireCAdwaita
  import QuireViews

  /// The few rules that libadwaita's own style sheet lacks.
  @MainActor
  enum StyleSheet {
    private static let rules: String = """
      button.plain, menubutton.plain > button {
        background: none; box-shadow: none; padding: 0; min-width: 0; min-height: 0;
        font-weight: inherit; color: inherit;
      }
      button.plain:not(.whole-row):active { opacity: 0.6; }
      button.plain.accent, button.flat.accent { color: @accent_color; }
      button.plain.error, button.flat.error { color: @error_color; }
      button.small { min-height: 20px; padding: 2px 8px; }
      button.large { padding: 10px 24px; }
      entry.plain { background: none; outline: none; padding: 0; min-height: 28px; }
      .captioned { min-height: 34px; }
      .captioned entry.plain { min-height: 18px; }
      entry.page-title { font-weight: bold; }
      entry.page-title:not(:focus-within) { background: none; }
      textview, textview > text { background: none; }
      .field { background: alpha(currentColor, 0.1); border-radius: 6px; padding: 7px 9px; }
      .field:focus-within { outline: 2px solid alpha(@accent_color, 0.5); outline-offset: -2px; }
      .search-bar { padding: 6px 6px 0; }
      .tab-bar { padding: 6px; }

      listview.bare, listview.grouped { background: none; }
      listview.rows > row, listview.rows.navigation-sidebar > row { padding: 0; min-height: 0; }
      listview.grouped { padding: 0 12px 24px; }
      listview.grouped > row, listview.grouped > row:selected, listview.grouped > row.activatable:hover {
        background: none;
      }
      row:focus:not(:selected):not(.activatable) > .line.item {
        background-image: image(alpha(currentColor, 0.06));
      }
      listview.grouped > row { outline: none; }
      listview.grouped > row:focus:focus-visible > .line {
        outline: 2px solid alpha(@accent_color, 0.5); outline-offset: -2px;
      }
      .line.heading { margin-top: 18px; }
      .drop-before { box-shadow: 0 -2px @accent_bg_color; }
      .drop-after { box-shadow: 0 2px @accent_bg_color; }
      .across.drop-before { box-shadow: -2px 0 @accent_bg_color; }
      .across.drop-after { box-shadow: 2px 0 @accent_bg_color; }
      .line.drop-before { box-shadow: inset 0 3px @accent_bg_color; }
      .line.drop-after { box-shadow: inset 0 -3px @accent_bg_color; }
      .drop-inside { outline: 2px solid @accent_bg_color; outline-offset: -2px; border-radius: 6px; }
      .drag-icon { background: @card_bg_color; border-radius: 6px; opacity: 0.85; }
      .drag-count {
        background: @accent_bg_color; color: @accent_fg_color; border-radius: 99px; padding: 1px 8px; margin: 6px;
      }
      .separated .line.item:not(.joined) { border-bottom: 1px solid @card_shade_color; }
      .navigation-sidebar .line { border-radius: 6px; }
      .navigation-sidebar .line.current { background: alpha(currentColor, 0.1); }
      .grouped .line.item {
        background: @card_bg_color; border: solid @card_shade_color; border-width: 0 1px 1px;
      }
      .grouped .line.item.joined:not(.last) { border-bottom-width: 0; }
      .grouped .line.item.first {
        border-top-width: 1px; border-top-left-radius: 12px; border-top-right-radius: 12px;
        margin-top: 18px;
      }
      .grouped .line.item.first.titled { margin-top: 0; }
      .grouped .line.item.last { border-bottom-left-radius: 12px; border-bottom-right-radius: 12px; }
      .grouped row.activatable:hover .line.item { background-image: image(alpha(currentColor, 0.04)); }
      .grouped row:selected .line.item, .grouped .line.item.current {
        background-image: image(alpha(@accent_bg_color, 0.25));
      }
      """

    static func install() {
      let provider: Object = Object(gtk_css_provider_new())
      gtk_css_provider_load_from_data(provider(), rules, -1)
      gtk_style_context_add_provider_for_display(
        gdk_display_get_default(), provider(), guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION))
    }
  }

  /// CSS for one widget. Only numbers and escaped names go into it.
  @MainActor
  struct InlineStyle {
    private var provider: Object?
    private var current: String = ""

    mutating func apply(_ declarations: [String?], to widget: Object) {
      let text: String = declarations.compactMap { $0 }.joined(separator: "; ")
      guard text != exchange(&current, with: text) else { return }
      if provider == nil {
        provider = Object(gtk_css_provider_new())
        gtk_style_context_add_provider(
          gtk_widget_get_style_context(widget()), provider?(),
          guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1))
      }
      gtk_css_provider_load_from_data(provider?(), text.isEmpty ? "" : "* { \(text); }", -1)
    }
  }
#endif
