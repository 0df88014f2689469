import SwiftUI

/// Spellings from real apps whose overloads are easy to make ambiguous. Compiling is the test.
private struct CommonForms: View {
  @State private var flag = false
  @State private var text = ""
  @State private var amount = 0.0
  @State private var count: Int?
  @State private var date = Date.now
  @State private var path = NavigationPath()
  @AppStorage("flag") private var stored = false
  @AppStorage("name") private var name: String?

  var body: some View {
    NavigationStack(path: $path) {
      styles
      layers
      controls
      namedStyles
    }
    .toolbar { items }
    .toolbar { if flag { Button("A", action: act) } }
    .alert(text, isPresented: $flag) {}
    .alert(isPresented: $flag) { Alert(title: Text("A"), dismissButton: .default(Text("OK"))) }
    .onChange(of: text) { text = $0 }
    .onChange(of: text, act)
    .onAppear(perform: act)
  }

  @ViewBuilder private var styles: some View {
    Text(text).foregroundStyle(flag ? .primary : .secondary)
    Text(text).foregroundStyle(flag ? .red : .primary).font(.system(size: 9, weight: .bold))
    Image(systemName: "a").foregroundStyle(flag ? Color.accentColor : .gray).tint(.red)
    Text(flag ? "A" : "B").foregroundColor(flag ? .blue : nil).lineLimit(2...4)
    Text(text).foregroundStyle(.white.opacity(0.5), .tint).tint(flag ? .green : nil)
    Text(date, format: .dateTime.day().month()).font(.title.bold()).lineLimit(nil)
    Text("\(date, format: Date.FormatStyle(date: .numeric)) \(amount, format: .percent) \(date)")
    Text(amount, format: .currency(code: "EUR")).listRowBackground(flag ? Color.red : nil)
  }

  @ViewBuilder private var layers: some View {
    Text("A").background(.blue).background(Color.red.opacity(0.1)).background(.bar)
    Text("A").background(.blue.gradient, in: .circle).clipShape(.rect(cornerRadius: 4))
    Text("A").background(RoundedRectangle(cornerRadius: 8).fill(.thinMaterial).shadow(radius: 2))
    Text("A").overlay(Circle().stroke(Color.gray, lineWidth: 1)).overlay(.red).overlay(Color.red)
    Text("A").background(Color(.systemGray6)).padding([.top, .horizontal], 4).frame(width: 5)
    LinearGradient(colors: [.red, .blue], startPoint: .top, endPoint: .bottom).opacity(0.5)
    Text("A").background(Color.red.gradient.opacity(0.5)).clipShape(.rect(topLeadingRadius: 4))
    Color.black.opacity(0.2).ignoresSafeArea().frame(maxWidth: .infinity, minHeight: 1)
    Circle().stroke(lineWidth: 2).foregroundStyle(.secondary.opacity(0.2))
  }

  @ViewBuilder private var controls: some View {
    TextField("A", text: $text, axis: .vertical).textFieldStyle(RoundedBorderTextFieldStyle())
    TextField("A", value: $amount, format: .currency(code: "EUR")).keyboardType(.decimalPad)
    TextField("A", value: $count, format: .number)
    DatePicker("A", selection: $date, displayedComponents: .date)
    DatePicker(selection: $date, in: Date.distantPast...Date.now) { Text("A") }
    Slider(value: $amount, in: 0...9, step: 1) { flag = $0 }
    Stepper("A \(amount.formatted())", value: $amount, in: 4...12, step: 0.25)
    Toggle(text, isOn: $flag.animation())
    Button(role: .destructive, action: act) { Label("A", systemImage: "a") }
    ForEach(.constant(["A"]), id: \.self) { $name in TextField("A", text: $name) }
    Section(header: Text("A")) { NavigationLink(destination: Text("A")) { ProgressView() } }
  }

  @ViewBuilder private var namedStyles: some View {
    List([text], id: \.self, selection: $text) { Text($0) }.listStyle(InsetGroupedListStyle())
    Picker("A", selection: $text) { Text("A") }.pickerStyle(pickerStyle)
    ProgressView().progressViewStyle(CircularProgressViewStyle(tint: .white))
    Toggle("A", isOn: $flag).toggleStyle(SwitchToggleStyle(tint: .red)).labelStyle(.iconOnly)
    Button(role: .cancel, action: act).buttonBorderShape(.roundedRectangle(radius: 8))
    TabView { Color(.lightGray) }.tabViewStyle(.page(indexDisplayMode: .never))
    // swift-format-ignore: NoPlaygroundLiterals
    Color(#colorLiteral(red: 1, green: 0, blue: 0, alpha: 1)).badge("A").badge(text)
  }

  private var pickerStyle: some PickerStyle { .segmented }

  @ToolbarContentBuilder private var items: some ToolbarContent {
    ToolbarItem(placement: .topBarLeading) { EditButton() }
    if flag { ToolbarItemGroup { Button("A") { withAnimation(.spring()) { flag.toggle() } } } }
  }

  private func act() {}
}

#Preview("Statements") {
  @Previewable @State var text = ""
  TextField("A", text: $text)
  CommonForms()
}

#Preview(traits: .sizeThatFitsLayout) {
  do {
    _ = try Data(contentsOf: URL(filePath: "/"))
    return CommonForms()
  } catch {
    return Text(error.localizedDescription)
  }
}
