// The source of typst.pdf: typst compile typst.typ
#set document(date: none)
#set math.equation(numbering: "(1)")
The level $x_(i-1)$ of the pound depends on $sqrt(g + k)$ in a dry summer, and the keeper reckons with
$ s = sum_(i=1)^n ((x_i - mu) / sigma)^2 $
while the gates obey a rule of their own that is
$ hat(A) = mat(a_1, 0; 0, b; 1, 2; 3, 4) + sqrt(1 / (1 + t^2)) $
