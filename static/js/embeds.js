// A link to another round or stage of an embed stays in its frame.

on("click", "a[href^='?']", (link) => (link.target = "_self"));
