() => ({
  text: (document.body?.innerText ?? "").slice(0, 3000),
  buttons: [...document.querySelectorAll("button, a, [role=button], input[type=button], input[type=submit]")]
    .slice(0, 30)
    .map((button) => String(button.innerText || button.value || "").slice(0, 60)),
})
