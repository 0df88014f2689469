/// One word for each thread, zero at first.
struct ThreadLocal {
  private let key: pthread_key_t

  init() {
    var key: pthread_key_t = 0
    pthread_key_create(&key, nil)
    self.key = key
  }

  var value: Int {
    get { Int(bitPattern: pthread_getspecific(key)) }
    nonmutating set { pthread_setspecific(key, UnsafeRawPointer(bitPattern: newValue)) }
  }
}
