// Voilà always loads a MathJax. Our formulas come as MathML, so it gets this one, which does nothing.
window.MathJax = {
  Hub: { Config() {}, Configured() {}, Queue() {}, Register: { StartupHook() {} } },
};
