// Applies the saved theme. It is not a module, so it runs before the first paint and a dark page never flashes white.
document.documentElement.dataset.theme = localStorage.getItem("deskhand.theme") ?? "system";
