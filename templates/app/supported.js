// Finds out whether this browser can run the desk. It is in old JavaScript, so that one that can't can still say so.
(function () {
  var needs = ["WebAssembly", "Worker", "caches", "indexedDB", "DecompressionStream", "FileSystemFileHandle"];
  var isSupported = needs.every(function (name) { return window[name]; });
  window.isSupported = Boolean(isSupported && navigator.serviceWorker && navigator.locks && Promise.withResolvers);
  if (!window.isSupported) document.getElementById(window.isSecureContext === false ? "insecure" : "unsupported").hidden = false;
})();
