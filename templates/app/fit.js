// Apart from the rest, and in old JavaScript, so that a browser that can't run the desk can still say so.
(function () {
  var needs = ["WebAssembly", "Worker", "caches", "indexedDB", "DecompressionStream", "FileSystemFileHandle"];
  var isFit = needs.every(function (name) { return window[name]; });
  window.isFit = Boolean(isFit && navigator.serviceWorker && navigator.locks && Promise.withResolvers);
  if (!window.isFit) document.getElementById(window.isSecureContext === false ? "insecure" : "unfit").hidden = false;
})();
